# The settings of every site. `kata docs` and `kata site` add each kata's page, the styles
# and the scripts, and then run MkDocs.
site_name: Blackjack Katas
site_description: Learn Python by building a blackjack engine, one tested kata at a time.

theme:
  name: material
  custom_dir: docs/theme
  font: false
  icon:
    logo: material/cards-playing-spade-multiple
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      toggle: { icon: material/weather-night, name: Switch to dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      toggle: { icon: material/weather-sunny, name: Switch to light colours }

exclude_docs: |
  /pictures/
  /theme/
  *.d.ts
  offline.js

validation:
  anchors: warn
  omitted_files: warn

plugins:
  # The usual pipeline drops `while`, `if` and `for`. scripts/search.js drops other little words.
  - search: { pipeline: [] }

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

nav:
  - Home: index.md
  - getting-started.md
  - blackjack.md
  - table.md
  - "Part 0: From nothing":
      - katas/00a_first_card.md
      - katas/00b_first_bet.md
      - katas/00c_bust_or_not.md
      - katas/00d_first_functions.md
  - "Part 1: First hands":
      - katas/01_card_parsing.md
      - katas/02_first_turn.md
      - katas/03_hand_values.md
      - debugging.md
      - katas/04_dealer_play.md
      - testing.md
      - katas/05_settlement.md
  - "Part 2: Things on the table":
      - katas/05c_tally.md
      - katas/06_cards.md
      - katas/07_shoe.md
      - katas/08_dealing.md
      - katas/09_chips.md
  - "Part 3: The round":
      - katas/10_round_engine.md
      - katas/11_replay.md
      - katas/12_player_options.md
      - katas/13_table.md
  - "Part 4: Playing well":
      - katas/14_strategy_chart.md
      - katas/15_expected_value.md
      - katas/16_cash_out.md
      - katas/17_simulation.md
  - "Part 5: All of it":
      - katas/18_full_engine.md
  - As you work:
      - browser.md
      - using-kata.md
      - your-engine.md
      - troubleshooting.md
      - glossary.md
  - For instructors:
      - instructors/index.md
      - instructors/publishing.md
      - instructors/grading.md
      - instructors/submissions.md
      - instructors/deadlines.md
      - instructors/gradebooks.md
      - instructors/results.md
      - instructors/copying.md
      - instructors/safety.md
      - instructors/gradescope.md
      - instructors/new-kata.md
      - instructors/packs.md
  - The reference engine:
      - engine/index.md
      - engine/rules.md
      - engine/commands.md
      - engine/api.md
  - Advice:
      - advice/index.md
      - advice/charts.md
      - advice/values.md
      - advice/simulation.md
      - advice/api.md
  - Reference:
      - commands.md
      - architecture.md
      - figures.md
