//go:build mobeebench

package mobeewire

// ShapeCheck parses a valid event. It gives a function that builds the message with only the checks
// that a JSON Schema makes too. It is for tools/bench in the repository, and is in no ordinary build.
func ShapeCheck(data []byte) func() bool {
	value, _ := parseJSON(data)
	return func() bool {
		event, findings := ReadOptions{SkipVerify: true}.readTree(value)
		read := readLayout(pickForm(event, nil).form, event)
		return len(findings) == 0 && len(read.findings) == 0 && read.message() != nil
	}
}
