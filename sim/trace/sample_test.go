package trace

import "testing"

func TestASampleFollowsOnlySoManyAtOnce(t *testing.T) {
	s := newSample()
	s.purpose = Events
	begin := func(actor *Actor) (followed bool) {
		s.add(actor, indexOf(ReadStart), &Event{Kind: ReadStart})
		return len(actor.events) == 1
	}
	crowd := make([]Actor, mostFollowed)
	for i := range crowd {
		if !begin(&crowd[i]) {
			t.Fatalf("actor %d was not followed", i)
		}
	}
	late := &Actor{}
	if begin(late) || !begin(&Actor{Chosen: true}) {
		t.Error("past the limit, only a chosen actor is to be followed")
	}
	s.settle(&crowd[0])
	s.settle(&crowd[1])
	if begin(late) || !begin(&Actor{}) {
		t.Error("a place that is freed is for a new actor, and not for the rest of one that was dropped")
	}
}
