name: mobee gate
description: Stop a change of a mobee wire value unless every kind registry agrees.
branding:
  icon: shield
  color: yellow
inputs:
  files:
    description: The registry files, one on each line. By default, those that the configuration lists.
  profile:
    description: The profile that the registries are checked against.
  config:
    description: The configuration file, if it is not mobee-gate.toml.
  against:
    description: >-
      A git ref to compare the code and schemas/ with. On a pull request, it is the base by default.
      "none" compares with nothing.
  scan:
    description: Further files and folders of code to check, one on each line.
  fail-on:
    description: The least severity that fails the step, error or warning.
    default: error
  working-directory:
    description: Where to run the gate.
    default: .
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install the gate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/mobee-gate"
        cd "$GITHUB_ACTION_PATH"
        "$RUNNER_TEMP/mobee-gate/bin/python" -m pip install --quiet --constraint constraints.txt ".[gate]"
    # Inputs reach the script as variables, so that none is ever read as shell text.
    - name: Run the gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FILES: ${{ inputs.files }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        AGAINST: ${{ inputs.against }}
        SCAN: ${{ inputs.scan }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        gate=("$RUNNER_TEMP/mobee-gate/bin/mobee-proto" gate --fail-on="$FAIL_ON")
        if [ -n "$PROFILE" ]; then gate+=(--profile="$PROFILE"); fi
        if [ -n "$CONFIG" ]; then gate+=(--config="$CONFIG"); fi
        if [ -z "$AGAINST" ] && [[ "${GITHUB_EVENT_NAME:-}" == pull_request* ]]; then
          read_base='import json, sys; print(json.load(sys.stdin.buffer)["pull_request"]["base"]["sha"])'
          AGAINST=$("$RUNNER_TEMP/mobee-gate/bin/python" -c "$read_base" < "$GITHUB_EVENT_PATH")
          # A checkout is shallow by default, and then lacks the base.
          if ! git cat-file -e "$AGAINST^{commit}" 2> /dev/null; then
            git fetch --quiet --no-tags --depth=1 origin "$AGAINST"
          fi
        fi
        if [ -n "$AGAINST" ] && [ "$AGAINST" != none ]; then gate+=(--against="$AGAINST"); fi
        while read -r path; do
          if [ -n "$path" ]; then gate+=(--scan="$path"); fi
        done <<< "$SCAN"
        files=()
        while read -r file; do
          if [ -n "$file" ]; then files+=("$file"); fi
        done <<< "$FILES"
        status=0
        "${gate[@]}" --format=github -- ${files[@]+"${files[@]}"} || status=$?
        if [ "$status" -le 1 ]; then
          "${gate[@]}" -- ${files[@]+"${files[@]}"} | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY" || true
        fi
        exit "$status"
