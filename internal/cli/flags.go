package cli

// The kinds of flag and argument that the commands use. Each function takes the place to store
// the value, the flag's names with commas between them ("output,o"), and its help, in which
// a word in backquotes stands for the value. What the place holds to begin with is the default.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v3"
)

// Switch returns a flag that needs no value.
func Switch(on *bool, names, help string) *urfave.BoolFlag {
	all := strings.Split(names, ",")
	return &urfave.BoolFlag{Name: all[0], Aliases: all[1:], Usage: help, Destination: on, HideDefault: true}
}

// Func returns a flag that calls set with each value that it is given.
func Func(set func(value string) error, names, help string) *urfave.GenericFlag {
	all := strings.Split(names, ",")
	return &urfave.GenericFlag{Name: all[0], Aliases: all[1:], Usage: help, Value: setter(set)}
}

// A setter is a function in the form of a flag's value.
type setter func(value string) error

func (s setter) Set(value string) error { return s(value) }
func (s setter) String() string         { return "" }
func (s setter) Get() any               { return nil }

// wordFlag is like Func, but refuses a value that was left out: an empty one, or the flag that follows.
func wordFlag(set func(word string) error, names, help string) *urfave.GenericFlag {
	return Func(func(value string) error {
		switch {
		case value == "":
			return errors.New("it needs a value")
		case value != "-" && strings.HasPrefix(value, "-"):
			return errors.New("it needs a value that does not begin with a dash")
		}
		return set(value)
	}, names, help)
}

// Word returns a flag whose value is a name or a path.
func Word(word *string, names, help string) *urfave.GenericFlag {
	flag := wordFlag(func(value string) error {
		*word = value
		return nil
	}, names, help)
	flag.DefaultText = *word
	return flag
}

// Words returns a flag that can be repeated. A comma is part of the value, as it may be of a path.
func Words(words *[]string, names, help string) *urfave.GenericFlag {
	return wordFlag(func(value string) error {
		*words = append(*words, value)
		return nil
	}, names, help)
}

// List returns a flag that can be repeated, and whose value is a list with commas.
func List(items *[]string, names, help string) *urfave.GenericFlag {
	return Func(func(value string) error {
		*items = append(*items, strings.FieldsFunc(value, func(r rune) bool { return r == ',' })...)
		return nil
	}, names, help)
}

// Choice returns a flag whose value is one of the choices.
func Choice[T ~string](chosen *T, names, help string, choices ...string) *urfave.GenericFlag {
	flag := Func(func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("want one of %s", strings.Join(choices, ", "))
		}
		*chosen = T(value)
		return nil
	}, names, help)
	flag.DefaultText = string(*chosen)
	return flag
}

// Int returns a flag whose value is a decimal number.
func Int(number *int, names, help string) *urfave.GenericFlag {
	return intFlag(number, math.MinInt32, names, help)
}

// Count is like Int, for a number that is not negative.
func Count(count *int, names, help string) *urfave.GenericFlag {
	return intFlag(count, 0, names, help)
}

func intFlag(number *int, least int64, names, help string) *urfave.GenericFlag {
	return Func(func(value string) error {
		n, err := strconv.ParseInt(value, 10, 32)
		switch {
		case err != nil:
			return errors.New("want a decimal number of up to 31 bits")
		case n < least:
			return fmt.Errorf("want %d or more", least)
		}
		*number = int(n)
		return nil
	}, names, help)
}

// OptionalCount is like Count, but leaves the pointer nil if the flag is not given.
func OptionalCount(count **int, names, help string) *urfave.GenericFlag {
	value := new(int)
	flag := Count(value, names, help)
	flag.Validator = func(urfave.Value) error {
		*count = value
		return nil
	}
	return flag
}

// Argument returns an argument that must be given.
func Argument(value *string, name string) *urfave.StringArg {
	return &urfave.StringArg{Name: name, Destination: value, Required: true}
}

// Arguments returns an argument that takes all that are left, of which there must be one or more.
func Arguments(values *[]string, name string) urfave.Argument {
	return oneOrMore{&urfave.StringArgs{Name: name, Destination: values, Max: -1, UsageText: name + "..."}}
}

// oneOrMore has a plainer error than StringArgs gives for its field Min.
type oneOrMore struct{ *urfave.StringArgs }

func (a oneOrMore) Parse(args []string) ([]string, error) {
	if len(args) == 0 {
		return nil, fmt.Errorf("%s is missing", a.Name)
	}
	return a.StringArgs.Parse(args)
}
