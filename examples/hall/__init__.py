"""The parts of paper_hall.py. Start reading at verdicts.py."""
