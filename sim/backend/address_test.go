package backend

import (
	"fmt"
	"strings"
	"testing"
)

// Nothing here connects.
func TestParseAddress(t *testing.T) {
	a, err := ParseAddress(" rediss://ann:p%2Fq%23@cache.example:7000/3\n")
	if err != nil {
		t.Fatal(err)
	}
	if o := optionsOf(a); a.String() != "cache.example:7000" || o.Username != "ann" || o.Password != "p/q#" || o.DB != 3 || o.TLSConfig == nil {
		t.Errorf("got %+v", o)
	}
	for url, want := range map[string]string{
		"":                                  "not a Redis URL",
		"cache.example:6379":                "not a Redis URL",
		"http://:secret@cache.example":      "not a Redis URL",
		"redis://":                          "no host",
		"redis://:secret@:6379":             "no host",
		"redis://:secret@cache.example:x":   "check the port",
		"redis://cache.example:secret":      "malformed",
		"redis://:secret%@cache.example":    "%25",
		"redis://ann:12/secret@example":     "%2F",
		"redis://ann:12?secret@example":     "%3F",
		"redis://:a@secret#b@example":       "%23",
		"redis://:secret@example/one":       "invalid database number",
		"redis://:secret@example?speed=max": "unexpected option: speed",

		"redis://example?master_name=":                    "master_name is empty",
		"redis://example?addr=other":                      "addr=host:port",
		"redis://example?password=secret":                 "only with master_name",
		"redis://example?master_name=m&password=a&secret": "%26",
		"redis://example?master_name=m&password=a#secret": "%23",
		"redis://example?master_name=m&password=secret%":  "%25",
	} {
		if _, err := ParseAddress(url); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %q", url, err, want)
		}
	}
}

// Nor does anything here.
func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"cache.example:7000/3", "cache.example?master_name=m&password=p&addr=other.example:1", "[2001:db8::1]?dial_timeout=x"} {
		f.Add(seed)
	}
	const password = "Tr0ub4dor"
	f.Fuzz(func(t *testing.T, rest string) {
		a, err := ParseAddress("redis://ann:" + password + "@" + rest)
		if err == nil && optionsOf(a) == nil {
			t.Fatal("go-redis refuses what was accepted")
		}
		if shown := fmt.Sprint(a, err); strings.Contains(shown, password) && !strings.Contains(rest, password) {
			t.Errorf("the password is shown: %s", shown)
		}
	})
}
