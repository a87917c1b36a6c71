# SLC-DA's own nested set-up. It needs your copies of OntoNotes and ACE: see docs/data.md.
like: nested-paper
run:
  folds: [ACE04, ACE05]
