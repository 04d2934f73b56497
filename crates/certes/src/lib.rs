//! What your observations prove: displays, barcodes, guessing games, test plans and Minesweeper.
