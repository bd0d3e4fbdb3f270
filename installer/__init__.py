"""Setting up a checkout, and building the offline installers."""
