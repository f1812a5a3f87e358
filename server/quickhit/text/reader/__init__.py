"""The one reader of word lists, texts and class lists, for the lobby and for rule files. It has three steps.

1. `opening` turns a file into rows, through `files` or `office` and the module of the file's format.
2. The caller says what it wants of them: `words`, `passages` or `roster`, each a kind of `reading`.
3. `headings` and `columns` choose the rows and columns. What they cannot tell is a question.

The callers are `preview` and `rule_lists`. `process` runs what may take much time or memory.
"""
