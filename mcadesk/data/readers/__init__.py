"""One reader for each format. `reading` opens a file with the one that `registry` finds for it."""
