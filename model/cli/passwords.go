package cli

import (
	"regexp"
	"slices"
	"strings"

	"cachelab/sim/lang"
)

// commandLine is the arguments as they were typed. Commands get them with every URL's
// password masked, so that no message can quote one, wherever the URL has landed.
type commandLine []string

var (
	urlLogin    = regexp.MustCompile(`(?s)(://).*@`)
	urlPassword = regexp.MustCompile(`(?s)([?&]password=).*`)
)

func mask(arg string) string {
	if !strings.Contains(arg, "://") {
		return arg
	}
	arg = urlPassword.ReplaceAllString(arg, "${1}***")
	return urlLogin.ReplaceAllString(arg, "${1}***@")
}

func (line commandLine) masked() []string {
	masked := make([]string, len(line))
	for i, arg := range line {
		masked[i] = mask(arg)
	}
	return masked
}

// typed is a flag's value with its password back.
func (line commandLine) typed(flag, value string) string {
	for _, arg := range slices.Backward(line) {
		if arg = strings.TrimPrefix(arg, "--"+flag+"="); mask(arg) == value {
			return arg
		}
	}
	return value
}

// adviseOnURL adds to an error that quotes a masked URL.
func adviseOnURL(err error) error {
	if message := err.Error(); strings.Contains(message, "/***@") || strings.Contains(message, "password=***") {
		return lang.Errorf("%w\na server's URL goes after --redis, as in `cachelab run FILE --redis URL`", err)
	}
	return err
}
