<?xml version='1.0' encoding='utf-8'?>
<testsuites tests="3" failures="2" errors="0" time="0" name="Made-up week 1">
  <testsuite tests="1" failures="0" errors="0" skipped="0" time="0" name="Ann Madeup (1)">
    <properties>
      <property name="score" value="100" />
      <property name="max_score" value="100" />
      <property name="confinement" value="Landlock 11 and seccomp. Students' code could read only Python and its own files, and write only in a scratch folder. It could not use the network, start processes or signal others, and was not given your environment variables." />
      <property name="note" value="Much like the work of Cy Madeup (3): card_parsing.py." />
    </properties>
    <testcase classname="Ann Madeup (1)" name="01_card_parsing" time="0" />
  </testsuite>
  <testsuite tests="1" failures="1" errors="0" skipped="0" time="0" name="Bob Madeup (2)">
    <properties>
      <property name="score" value="63" />
      <property name="max_score" value="100" />
      <property name="confinement" value="Landlock 11 and seccomp. Students' code could read only Python and its own files, and write only in a scratch folder. It could not use the network, start processes or signal others, and was not given your environment variables." />
    </properties>
    <testcase classname="Bob Madeup (2)" name="01_card_parsing" time="0">
      <failure message="wrong: 70 of 100">01 card_parsing · task 2 of 3: pictures and the ace            5 of 7 rules hold

  Broken rule: an ace is worth 11

  parse_card("ace")
  returned   1
  expected   11

  It is right for `parse_card("ace,three")`, which gives 0.

  Your ace is worth 1. Here it is always 11: it only drops to 1 as part of a
  hand, in kata 03.

  Look at card_parsing.py, line 6
      return 1
  Or at card_parsing.py, line 7
      return 11

  A small change at one of these places can make this rule hold.</failure>
    </testcase>
  </testsuite>
  <testsuite tests="1" failures="1" errors="0" skipped="0" time="0" name="Cy Madeup (3)">
    <properties>
      <property name="score" value="85" />
      <property name="max_score" value="100" />
      <property name="confinement" value="Landlock 11 and seccomp. Students' code could read only Python and its own files, and write only in a scratch folder. It could not use the network, start processes or signal others, and was not given your environment variables." />
      <property name="note" value="Much like the work of Ann Madeup (1): card_parsing.py." />
    </properties>
    <testcase classname="Cy Madeup (3)" name="01_card_parsing" time="0">
      <failure message="wrong: 71.43 of 100">01 card_parsing · task 2 of 3: pictures and the ace            5 of 7 rules hold

  Broken rule: an ace is worth 11

  parse_card("ace")
  returned   10
  expected   11

  It is right for `parse_card("ace,three")`, which gives 0.

  Your ace is worth 10, like a picture card. Here it is worth 11.

  Look at card_parsing.py, line 6
      return 10
  Or at card_parsing.py, line 7
      return 11

  A small change at one of these places can make this rule hold.</failure>
    </testcase>
  </testsuite>
</testsuites>
