<?xml version='1.0' encoding='utf-8'?>
<testsuites tests="4" failures="1" errors="0" skipped="0" time="0" name="Week 2 (made up)">
  <testsuite tests="2" failures="0" errors="0" skipped="0" time="0" name="ann">
    <properties>
      <property name="score" value="100" />
      <property name="max_score" value="100" />
      <property name="confinement" value="Landlock 11 and seccomp. Students' code could read only Python and its own files, and write only in a scratch folder. It could not use the network or start processes, and was not given your environment variables." />
      <property name="note" value="Looks like a copy of the worked solution: hand_values.py." />
    </properties>
    <testcase classname="ann" name="01_card_parsing" time="0" />
    <testcase classname="ann" name="03_hand_values" time="0" />
  </testsuite>
  <testsuite tests="2" failures="1" errors="0" skipped="0" time="0" name="bob">
    <properties>
      <property name="score" value="85" />
      <property name="max_score" value="100" />
      <property name="confinement" value="Landlock 11 and seccomp. Students' code could read only Python and its own files, and write only in a scratch folder. It could not use the network or start processes, and was not given your environment variables." />
    </properties>
    <testcase classname="bob" name="01_card_parsing" time="0" />
    <testcase classname="bob" name="03_hand_values" time="0">
      <failure message="wrong: 65 of 80">03 hand_values · private tests                               11 of 12 rules hold

  Every rule that `kata check` tries holds. Your instructor has 1 more, and your
  code breaks 1. Read the tasks again for a case that you missed.

more_hands.py

  Broken rule: a hand of forty cards

  This rule did not hold: AssertionError: assert (60, False) == (80, False)  +
  where (60, False) = hand_value((['two'] * 40))</failure>
    </testcase>
  </testsuite>
</testsuites>
