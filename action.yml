name: certify-check
description: Check sauercert certificates against the statements that their manifest pins.

inputs:
  path:
    description: The folders or certificates to check, one a line.
    default: certificates
  z3:
    description: Whether z3 also decides each small ds-at-most claim, true or false.
    default: "false"
  junit:
    description: A file to write a JUnit XML report to.
    default: ""

# Inputs reach the shell as variables, never as script. With -I, no file of the repository under
# test is imported, so a pull request cannot bring its own checker, pip or z3.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        # This leaves the caller's PATH alone, but also sets no LD_LIBRARY_PATH. In a container job the
        # Python lies elsewhere than it was built for and needs that, so each step below sets its own.
        update-environment: false
    - name: Install z3
      if: inputs.z3 == 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m pip install --quiet -c "$GITHUB_ACTION_PATH/constraints.txt" z3-solver
    - name: Check the certificates
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        CHECK_PATHS: ${{ inputs.path }}
        CHECK_Z3: ${{ inputs.z3 }}
        CHECK_JUNIT: ${{ inputs.junit }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        arguments=(--github)
        case "$CHECK_Z3" in
          true) arguments+=(--z3) ;;
          false) ;;
          *) echo "::error::The input z3 must be true or false."; exit 2 ;;
        esac
        if [ -n "$CHECK_JUNIT" ]; then arguments+=("--junit=$CHECK_JUNIT"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$CHECK_PATHS"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/checker" "${arguments[@]}"
