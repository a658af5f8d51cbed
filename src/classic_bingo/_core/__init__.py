"""The rules of bingo: pure, and in need of nothing but attrs."""
