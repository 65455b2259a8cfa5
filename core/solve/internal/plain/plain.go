// Package plain searches a game one state at a time. It is slow and obviously right, and the fast
// search is tested against it.
package plain

// An Edge is one thing that can happen in a state. With neither Wins nor a Next, nothing follows it.
type Edge[S comparable] struct {
	Next *S
	Wins bool
	// Lucky never counts as a way to win.
	Lucky bool
	// Facts are what happened on the way.
	Facts []string
}

// An Answer is all that play can reach.
type Answer[S comparable] struct {
	// CanWin has every reachable state.
	CanWin map[S]bool
	Facts  map[string]bool
}

// Stuck reports whether some reachable state has no way to a win.
func (a *Answer[S]) Stuck() bool {
	for _, can := range a.CanWin {
		if !can {
			return true
		}
	}
	return false
}

// Search goes forward from start, then backward from the wins. It gives up beyond limit states.
func Search[S comparable](start S, edges func(S) []Edge[S], limit int) (answer *Answer[S], ok bool) {
	answer = &Answer[S]{CanWin: map[S]bool{start: false}, Facts: map[string]bool{}}
	before := map[S][]S{}
	var winners []S
	for todo := []S{start}; len(todo) > 0; todo = todo[1:] {
		if len(answer.CanWin) > limit {
			return nil, false
		}
		for _, e := range edges(todo[0]) {
			for _, fact := range e.Facts {
				answer.Facts[fact] = true
			}
			if e.Wins && !e.Lucky {
				winners = append(winners, todo[0])
			}
			if e.Next == nil {
				continue
			}
			if _, seen := answer.CanWin[*e.Next]; !seen {
				answer.CanWin[*e.Next] = false
				todo = append(todo, *e.Next)
			}
			if !e.Lucky {
				before[*e.Next] = append(before[*e.Next], todo[0])
			}
		}
	}
	for ; len(winners) > 0; winners = winners[1:] {
		if s := winners[0]; !answer.CanWin[s] {
			answer.CanWin[s] = true
			winners = append(winners, before[s]...)
		}
	}
	return answer, true
}

// EachChoice calls run once for every sequence of answers that it can get from choose.
func EachChoice(run func(choose func(n int) int)) {
	for todo := [][]int{nil}; len(todo) > 0; todo = todo[1:] {
		answers, used := todo[0], 0
		run(func(n int) int {
			if used == len(answers) {
				for other := 1; other < n; other++ {
					todo = append(todo, append(answers[:used:used], other))
				}
				answers = append(answers[:used:used], 0)
			}
			used++
			return answers[used-1]
		})
	}
}
