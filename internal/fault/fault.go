// Package fault marks the errors that the user's input caused, which end the
// program with exit status 2 instead of 1.
package fault

import (
	"errors"
	"fmt"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input marks an error as caused by input. It leaves nil alone.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Inputf formats an error that input caused.
func Inputf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// IsInput reports whether input caused an error.
func IsInput(err error) bool { return errors.As(err, new(inputError)) }

type causedError struct {
	error
	cause error
}

func (e causedError) Unwrap() []error { return []error{e.error, e.cause} }

// As marks an error as caused by input, and lets errors.Is find a named cause
// in it. The error's text stays as it is, and nil is left alone.
func As(cause, err error) error {
	if err == nil {
		return nil
	}
	return inputError{causedError{err, cause}}
}

// Asf is [As] for an error that it formats.
func Asf(cause error, format string, args ...any) error {
	return As(cause, fmt.Errorf(format, args...))
}
