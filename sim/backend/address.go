package backend

import (
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// Address says where a real Redis or Valkey is, and how to log in. Nothing that it prints has a password.
//
// No field or method has one of go-redis's client types, which would add seconds to the build of every package that holds an Address.
type Address struct {
	url   string   // as for a single server
	hosts []string // the URL's own, and then any other nodes or Sentinels to try

	masterName string // if the hosts are Sentinels
	primary    login  // of the primary that they watch

	Ignored []string // the URL's options that have no say

	realTime *RealTime // nil if the run keeps the time
}

// heededOptions are those of go-redis's that clientOptions passes on.
var heededOptions = []string{"db", "client_name", "skip_verify", "dial_timeout", "read_timeout", "write_timeout"}

type login struct{ username, password string }

// ParseAddress takes go-redis's URLs, but for those that it would complete with localhost.
// The parsers' own errors quote the text, so they are passed on only once the password is known to be out of it.
func ParseAddress(text string) (*Address, error) {
	form := lang.Textf("write redis://[[user]:password@]host[:port][/db], or rediss:// for TLS")
	text = strings.TrimSpace(text)
	scheme, rest, found := strings.Cut(text, "://")
	if scheme = strings.ToLower(scheme); !found || scheme != "redis" && scheme != "rediss" && scheme != "unix" {
		return nil, lang.Errorf("not a Redis URL; %s", form)
	}
	u, err := url.Parse(text)
	switch {
	case strings.Contains(rest, "@") && (err != nil || strings.Contains(rest, "#") || strings.Contains(u.Path+u.RawQuery, "@")):
		return nil, lang.Errorf("the URL is malformed; check the port, and in a password write / ? # %% @ as %%2F %%3F %%23 %%25 %%40")
	case err != nil:
		return nil, lang.Errorf("the URL is malformed; %s", form)
	case scheme != "unix" && u.Hostname() == "":
		return nil, lang.Errorf("the URL has no host; %s", form)
	}
	a := &Address{}
	err = a.takeOptions(u)
	if err != nil && strings.Contains(u.RawQuery, "password=") {
		return nil, lang.Errorf("the URL has a wrong option; password= goes only with master_name=, and in it write & ; + # %% as %%26 %%3B %%2B %%23 %%25")
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// takeOptions keeps those that go-redis has for Sentinel and Cluster, and leaves it the rest.
func (a *Address) takeOptions(u *url.URL) error {
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil || u.Fragment != "" && query.Has("password") {
		return lang.Errorf("the URL is malformed; write its options as ?name=value&name=value")
	}
	if query.Has("master_name") {
		a.masterName = query.Get("master_name")
		if a.masterName == "" {
			return lang.Errorf("master_name is empty; give the name that the Sentinel knows its primary by")
		}
		a.primary = login{query.Get("username"), query.Get("password")}
		query.Del("master_name")
		query.Del("username")
		query.Del("password")
	}
	others := query["addr"]
	for _, other := range others {
		if host, port, _ := net.SplitHostPort(other); host == "" || port == "" {
			return lang.Errorf("write another node or Sentinel as addr=host:port")
		}
	}
	query.Del("addr")

	single := *u
	single.RawQuery = query.Encode()
	a.url = single.String()
	options, err := redis.ParseURL(a.url)
	if err != nil {
		return lang.Errorf("%s", lang.Foreign(strings.TrimPrefix(err.Error(), "redis: ")))
	}
	a.hosts = append([]string{options.Addr}, others...)
	a.Ignored = slices.DeleteFunc(slices.Sorted(maps.Keys(query)), func(name string) bool { return slices.Contains(heededOptions, name) })
	return nil
}

func optionsOf(a *Address) *redis.Options {
	options, _ := redis.ParseURL(a.url) // ParseAddress has checked it
	return options
}

// String is the host and port, or the socket's path.
func (a *Address) String() string { return a.hosts[0] }
