"""Classes: one code seats a roomful of pupils at tables, and their teacher watches and steers.

A table is an ordinary series of games. Play knows of classes only through its `supervision`,
whose questions `supervisor` answers.

- `models`, and `roster`, which reads who is in a class and where they sit.
- `services`: every write. `grouping` decides who sits with whom.
- `name_lists` reads a pasted class list, `animals` marks its lines, and `card_link` signs cards.
- `live`: the socket that feeds the teacher's wall and the pupils who are waiting.
- `results` counts the answers. From them `report`, `charts` and `workbook` tell the teacher how it
  goes, and `memory` decides what each pupil is asked next.
- `views`, `forms` and `admin`: the pages.
"""
