package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
)

var modes = map[study.Mode]menus.Entry{
	study.Practice:   mode("Quiz", "测验", "What is due, then what is new.", "先出该复习的，再出新题。"),
	study.Diagnostic: mode("Diagnostic", "摸底测验", "Twelve interview questions that tell you which lessons to take.", "十二道面试常考题，告诉你该从哪几课学起。"),
	study.Review:     mode("Due for review", "今日复习", "Questions come back at growing intervals.", "答过的题会隔得越来越久地再次出现。"),
	study.Mistakes:   mode("Past mistakes", "错题本", "What you got wrong the last time.", "上一次答错的题。"),
	study.Cram:       mode("Cram", "考前突击", "Thirty, weakest first. Reviews stay as scheduled.", "三十道题，薄弱的在前，不影响复习计划。"),
}

func mode(en, zh, aboutEN, aboutZH string) menus.Entry {
	return menus.Entry{Title: lang.Text{EN: en, ZH: zh}, About: lang.Text{EN: aboutEN, ZH: aboutZH}}
}

func (a *App) quizItem(mode study.Mode) item {
	return item{modes[mode], modes[mode].Title.EN, func() tea.Cmd { return a.openQuiz(study.Request{Mode: mode, Seed: a.Seed()}) }}
}

func (a *App) mockItem() item {
	about := lang.Text{EN: "One subject, deeper with each question, against the clock. You mark yourself.", ZH: "围绕一个话题层层追问，限时作答，自己打分。"}
	return item{menus.Entry{Title: mockTitle, About: about}, mockTitle.EN, func() tea.Cmd { return Interview(study.Request{Seed: a.Seed()}, AnswerTime)(a) }}
}

// selfTest is the id of the thread that Practice lists by itself.
const selfTest = "self-test"

func (a *App) threadItems() (items []item) {
	for _, thread := range a.library().Threads {
		entry, known := menus.Entry{Title: thread.Title, About: thread.About}, 0
		for _, id := range thread.Cards {
			percent, seen := a.Journal.Cards[id]
			entry.Started = entry.Started || seen
			if percent >= study.PassMark {
				known++
			}
		}
		entry.Label, entry.Done = fmt.Sprintf("%d/%d", known, len(thread.Cards)), known == len(thread.Cards)
		items = append(items, item{entry, thread.ID, a.interviewOn(thread.ID)})
	}
	return items
}

func (a *App) interviewOn(thread string) func() tea.Cmd {
	return func() tea.Cmd { return Interview(study.Request{Thread: thread}, AnswerTime)(a) }
}

var (
	selfTestTitle = lang.Text{EN: "Self-test", ZH: "自测题"}
	threadsTitle  = lang.Text{EN: "Pick a subject", ZH: "选话题面试"}
	mockTitle     = lang.Text{EN: "Mock interview", ZH: "模拟面试"}
	byTopicTitle  = lang.Text{EN: "By topic", ZH: "按主题练习"}
	cardsTitle    = lang.Text{EN: "Every card", ZH: "全部面试题"}
)

func (a *App) practiceItems() (items []item) {
	var part parts.Score
	add := func(title lang.Text, label string, open func() tea.Cmd, en, zh string) {
		items = append(items, item{menus.Entry{Part: part, Title: title, Label: label, About: lang.Text{EN: en, ZH: zh}}, title.EN, open})
	}
	quiz := func(mode study.Mode, label string) {
		i := a.quizItem(mode)
		i.Part, i.Label = part, label
		items = append(items, i)
	}
	j := a.Journal

	part.Name = lang.Text{EN: "Hands on", ZH: "动手"}
	add(raceLabTitle, "", func() tea.Cmd { return a.openRaces(nil) }, "Break the cache by hand, then prove the fix.", "亲手制造不一致，再证明修复是否有效。")
	add(workshopTitle, "", a.openWorkshop, "Write the cache in Go, and watch it hold or break.", "用 Go 亲手写缓存，看自己的代码扛不扛得住。")
	add(roundsTitle, "", func() tea.Cmd { return a.openRounds(nil) }, "Design the cache for a product, and put it on trial.", "给一个产品设计缓存，再让它接受考验。")
	add(drillsTitle, "", func() tea.Cmd { return a.openDrills(nil) }, "You are on call: read the charts, and end the outage.", "今天你值班：看监控、找原因、恢复服务。")
	add(sandboxTitle, "", func() tea.Cmd { return a.openSandbox(nil) }, "Live traffic, any setting, and a key for each fault.", "流量不停，参数随便调，故障一键注入。")
	add(chapters.HandsOnTitle, "", a.list(chapters.HandsOnTitle, a.handsOnItems), "Go straight to your turn in any lesson.", "课程里的动手题，直接跳到轮到你的那一步。")

	part.Name = lang.Text{EN: "Test yourself", ZH: "自测"}
	quiz(study.Diagnostic, "")
	quiz(study.Review, fmt.Sprint(len(j.Due(a.shelved.Questions, j.Now()))))
	quiz(study.Mistakes, fmt.Sprint(len(j.Mistakes(a.shelved.Questions))))
	add(byTopicTitle, "", a.list(byTopicTitle, a.topicItems), "Ten questions on one topic, or one lesson's.", "选一个主题或一节课来练。")
	quiz(study.Cram, "")

	part.Name = lang.Text{EN: "Say it aloud", ZH: "面试"}
	interview := a.mockItem()
	interview.Part = part
	items = append(items, interview)
	add(threadsTitle, "", a.list(threadsTitle, a.threadItems), "A mock interview on the subject that you choose.", "自己挑一个话题来模拟面试。")
	add(selfTestTitle, "", a.interviewOn(selfTest), "Five questions on the multi-level cache, from memory.", "多级缓存的五道核心题，凭记忆作答。")
	add(cardsTitle, "", a.list(cardsTitle, a.cardItems), "Pick one interview question to practise.", "挑一道面试题单独练。")
	return items
}

func (a *App) topicItems() (items []item) {
	lib := a.library()
	mastery := a.Journal.Mastery(a.course, lib)
	for _, topic := range a.course.Topics {
		add := func(title, about lang.Text, r study.Request) {
			items = append(items, item{menus.Entry{Part: score(topic, mastery), Title: title, About: about}, r.Topic + "/" + r.Lesson, func() tea.Cmd {
				r.Mode, r.Seed = study.Practice, a.Seed()
				return a.openQuiz(r)
			}})
		}
		for i, l := range topic.Lessons {
			if i == 0 {
				add(lang.Text{EN: "The whole topic", ZH: "整个主题"}, modes[study.Practice].About, study.Request{Topic: topic.ID})
			}
			add(l.Title, l.Question, study.Request{Lesson: l.ID})
		}
	}
	return items
}

func (a *App) cardItems() (items []item) {
	lib := a.library()
	mastery := a.Journal.Mastery(a.course, lib)
	for _, topic := range a.course.Topics {
		for _, card := range lib.Cards {
			if card.Topic != topic.ID {
				continue
			}
			script, err := a.course.Script(card)
			if err != nil {
				continue
			}
			percent, seen := a.Journal.Cards[card.ID]
			entry := menus.Entry{Part: score(topic, mastery), About: script.Question, Detail: cardStatus(card), Done: percent >= study.PassMark, Started: seen}
			items = append(items, item{entry, card.ID, func() tea.Cmd { return a.practiseCard(card) }})
		}
	}
	return items
}
