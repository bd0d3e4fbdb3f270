"""Reading a claim: the court, the parties, the sums and what is asked."""
