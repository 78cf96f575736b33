-- Records, numbered from `first` to `last`, that a correction of the clock has yet to move.
CREATE TABLE redatings (
    id INTEGER PRIMARY KEY,
    records TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    seconds REAL NOT NULL
);
