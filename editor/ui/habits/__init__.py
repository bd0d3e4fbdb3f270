"""What a Word user's hands expect: AutoCorrect, the wrong layout fixed, and a page that can be read aloud."""
