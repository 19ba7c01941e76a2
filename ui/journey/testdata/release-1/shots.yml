version: 1
app:
  files: {production: shots/live, staging: shots/next}
