"""What scripts/run, test, build and bundle do."""
