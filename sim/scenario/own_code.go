package scenario

import "slices"

// MaxOwnCodeRequests bounds the requests, warmed keys and rows of a run on a learner's code, each of which crosses a pipe.
const MaxOwnCodeRequests = 1_000_000

var ownCodeCannot = []Action{GetKeys, SetKeys, PurgeKeys}

// ForOwnCode is s without its cache section, for a learner's code to take the place of.
func (s *Scenario) ForOwnCode() (*Scenario, error) {
	own, err := s.With()
	if err != nil {
		return nil, err
	}
	own.Cache = defaults().Cache
	own.Cache.Replaced = true
	size := own.Requests()
	for i := range own.Script {
		line := &own.Script[i]
		switch {
		case line.kind.onDrive || slices.Contains(ownCodeCannot, line.Action):
			return nil, line.Source.Errorf("your code has only Read and Write, so it cannot take %s", line.Action)
		case line.Change != nil:
			line.Change.System.Cache = own.Cache
		case line.Action == Warm:
			size += line.IDs()
		}
	}
	if size = max(size, own.DB.Rows); size > MaxOwnCodeRequests {
		return nil, own.source.Errorf("%d requests, warmed keys or rows is over the limit of %d for your own code", size, MaxOwnCodeRequests)
	}
	return own, nil
}
