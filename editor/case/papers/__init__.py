"""The papers that come into a case, such as a claim or objections, as plain text."""
