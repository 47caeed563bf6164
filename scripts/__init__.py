"""Development tools: set-up, building, bundling, benchmarks and training."""
