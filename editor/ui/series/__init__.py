"""The dialog that makes one act for each row of a register."""
