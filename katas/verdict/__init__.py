"""What a check found.

`data` is the verdict as plain data, `blocks` is its wording as typed blocks, and `text` draws the
blocks as lines. The class report and the page draw the same blocks. Nobody reads drawn text back.
`trace` is the steps of a failing case, and `values` writes a Python value as text.
"""
