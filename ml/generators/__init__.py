"""Networks that write: short texts after Krivosheev et al., and other wordings after Gumennikov."""
