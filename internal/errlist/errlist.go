// Package errlist takes apart the lists of errors that Talos's machinery returns.
package errlist

import (
	"errors"
	"strings"
)

// Messages returns one line for each error in a tree of joined and wrapped errors.
func Messages(err error) []string {
	switch list := err.(type) { //nolint:errorlint // Each level of the tree is looked at in turn.
	case nil:
		return nil
	case interface{ WrappedErrors() []error }:
		return messagesOf(list.WrappedErrors())
	case interface{ Unwrap() []error }:
		if inner := list.Unwrap(); isJoinOf(err, inner) {
			return messagesOf(inner)
		}
	}
	return withContext(err)
}

func messagesOf(errs []error) []string {
	var out []string
	for _, err := range errs {
		out = append(out, Messages(err)...)
	}
	return out
}

// isJoinOf tells errors.Join from fmt.Errorf with several %w, whose own words would be lost.
func isJoinOf(err error, inner []error) bool { return err.Error() == errors.Join(inner...).Error() }

// withContext puts the words that an error has added to a list before each of the list's messages.
func withContext(err error) []string {
	if inner := errors.Unwrap(err); inner != nil {
		if context, ok := strings.CutSuffix(err.Error(), inner.Error()); ok {
			out := Messages(inner)
			for i := range out {
				out[i] = context + out[i]
			}
			return out
		}
	}
	return []string{oneLine(err.Error())}
}

func oneLine(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}
