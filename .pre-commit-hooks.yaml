- id: mobee-gate
  name: mobee gate
  description: Stop a change of a mobee wire value unless every kind registry agrees.
  entry: mobee-proto gate
  language: python
  additional_dependencies: [".[gate]"]
  # The registry that was forgotten is the one that is not in the commit.
  pass_filenames: false
  always_run: true
