package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The goals in these tests are model-written.

func check(t *testing.T, transcripts map[string]string) {
	t.Helper()
	for goal, want := range transcripts {
		r := &run{page: travel()}
		if got := r.play(goal); got != want {
			t.Errorf("%s\n got: %s\nwant: %s\n%s", goal, got, want, r.detail)
		}
	}
}

func TestClicks(t *testing.T) {
	check(t, map[string]string{
		"Open the Travel Guide, then its Night Trains chapter": "click guide; click trains; done",
		"please follow the visas link.":                        "click visa; done",
		"click Terms and Conditions":                           "click terms; done",
		"go to 4. Night Trains":                                "click trains; done",
		"Travel Guide > Night Trains":                          "click guide; click trains; done",
		"1. click Next\n2. open 'Travel Guide'":                "click next; click guide; done",
		"click Next 3 times":                                   "click next; click next; click next; done",
		"open Invoices":                                        "click account; click invoices; done",
		"click Invoices in the Account menu":                   "click account; click invoices; done",
		"click Log in":                                         "click account; click signin; done",
		"click Cancel in the Oslo row":                         "click cancel8; done",
		"In the row for Lisbon, press the Cancel button":       "click cancel7; done",
		"cancel booking 8110":                                  "click cancel8; done",
		"click the second Cancel button":                       "click cancel8; done",
		"find and click the Night Trains link":                 "click trains; done",
		"save as draft":                                        "click draft; done",
		"scroll down, then press Escape":                       "scroll down; Escape; done",
		"scroll to the top and press ctrl+k":                   "Control+k; done",
		"hover over Account":                                   "hover over @account; done",
		"click Next and go back":                               "click next; back; done",
		"先打开“Travel Guide”，再点 Night Trains":                    "click guide; click trains; done",
		"请点击帮助中心链接":                                            "click help; done",
		"点击两次下一页":                                              "click next; click next; done",
		"点击 Oslo 那一行的 Cancel 按钮":                               "click cancel8; done",
		"在 Lisbon 那一行点击取消":                                     "click cancel7; done",
		"点第二个 Cancel":                                          "click cancel8; done",
		"向下滚动然后按回车键":                                           "scroll down; Enter; done",
	})
}

func TestForms(t *testing.T) {
	check(t, map[string]string{
		"Enter Mira as the first name and Novak as the last name, then submit": "fill first=Mira; fill last=Novak; click book; done",
		"First name: Mira, surname: van Dam, email: m@x.org. Send the form":    "fill first=Mira; fill last=van Dam; fill mail=m@x.org; click book; done",
		`first name "Mira", pick Window, tick Meal and Bicycle and hit Book`:   "fill first=Mira; tick window; tick meal; tick bike; click book; done",
		"fill in the form with first name Mira Jo and last name Novak":         "fill first=Mira Jo; fill last=Novak; done",
		"fill the Notes field with late check in":                              "fill notes=late check in; done",
		"type bread and butter into Notes":                                     "fill notes=bread and butter; done",
		`replace the text with "Stop, then go."`:                               "fill notes=Stop, then go.; click book; done",
		"enter last name Novak and press Enter":                                "fill last=Novak; Enter last; done",
		"set Class to Sleep in style and Seat to Aisle":                        "select class=Sleep in style; tick aisle; click book; done",
		"select Sleep in style":                                                "select class=Sleep in style; done",
		"choose Business from the Class dropdown":                              "select class=Business; done",
		"select Euro for Currency":                                             "click currency; click euro; done",
		"uncheck Newsletter, accept the privacy policy":                        "untick news; tick agree; done",
		"tick Newsletter and choose Economy":                                   "done",
		"check the Meal box without submitting":                                "tick meal; done",
		"tick Meal but don't tick Bicycle and Newsletter":                      "tick meal; done",
		"don't tick Meal, just submit":                                         "click book; done",
		"first name Mira, last name Novak, submit":                             "fill first=Mira; fill last=Novak; click book; done",
		"select Business class and make sure Meal is ticked":                   "select class=Business; tick meal; done",
		"勾上 Meal，最后点击 Book trip":                                               "tick meal; click book; done",
		"clear the Notes":                                                      "fill notes=; done",
		"在城市输入框里输入 杭州，姓填 李，然后提交":                                               "fill city=杭州; fill last=李; click book; done",
		"城市：上海；勾选 Meal 和 Bicycle，不要提交":                                         "fill city=上海; tick meal; tick bike; done",
		"把 Class 改为 Business 并取消勾选 Newsletter":                                 "select class=Business; untick news; click book; done",
		"Seat 选 Window，把“你好”填到备注里":                                             "tick window; fill notes=你好; done",
	})
}

func TestWordsThatOnlyLookLikeGrammar(t *testing.T) {
	check(t, map[string]string{
		"ok so first open Travel Guide. Next, click Night Trains": "click guide; click trains; done",
		"Do the following:\ntick Meal":                            "tick meal; done",
		"submit after ticking Meal and choosing Aisle":            "tick meal; tick aisle; click book; done",
		"type cut and paste into Notes":                           "fill notes=cut and paste; done",
		"type Please click Save into Notes":                       "fill notes=Please click Save; done",
		"type call me if late into Notes":                         "fill notes=call me if late; done",
		"type In progress into Notes":                             "fill notes=In progress; done",
		"Notes: Passw0rd!":                                        "fill notes=Passw0rd!; done",
		"pick Aisle but DON'T submit":                             "tick aisle; done",
		"next to Oslo, press Cancel":                              "click cancel8; done",
		"drop the Oslo row by hitting its Cancel button":          "click cancel8; done",
		"Oslo 那一行，点 Cancel":                                       "click cancel8; done",
		"Notes 填 Ada 完了点 Book trip":                               "fill notes=Ada; click book; done",
		"Class 不用改，勾上 Meal":                                       "tick meal; done",
	})
}

func TestSearches(t *testing.T) {
	check(t, map[string]string{
		"搜索框输入 Porto 并搜索":                              "fill search=Porto; Enter search; done",
		"用搜索框搜索 Porto":                                 "fill search=Porto; Enter search; done",
		"search for Porto":                             "fill search=Porto; Enter search; done",
		"look up bed and breakfast":                    "fill search=bed and breakfast; Enter search; done",
		"search for hotels in Porto":                   "fill search=hotels in Porto; Enter search; done",
		"type Porto into the search box and submit":    "fill search=Porto; Enter search; done",
		"search for Porto and press Enter":             "fill search=Porto; Enter search; done",
		"put Porto in the search bar and click Search": "fill search=Porto; click find; done",
		"search for Porto but do not submit":           "fill search=Porto; done",
		"search Porto, then open Night Trains":         "fill search=Porto; Enter search; click trains; done",
		"在页面顶部的搜索框中输入波尔图后回车":                           "fill search=波尔图; Enter search; done",
		"在搜索框输入 Porto 回车":                              "fill search=Porto; Enter search; done",
		"搜索合并车票":                                       "fill search=合并车票; Enter search; done",
		"搜一下“Porto”并打开 Travel Guide":                   "fill search=Porto; Enter search; click guide; done",
	})
}

func TestAbstainsRatherThanGuesses(t *testing.T) {
	check(t, map[string]string{
		"click Cancel":                             "abstained",
		"click Cancel in the Paris row":            "target_missing",
		"click the third Cancel button":            "target_missing",
		"click Save":                               "target_missing",
		"open Day Trains":                          "target_missing",
		"pick Wide":                                "target_missing",
		"set Class to First, then submit":          "target_missing",
		"tick Meal, tick Pets, and submit":         "tick meal; target_missing",
		"type Mira into Nickname and submit":       "target_missing",
		"type Mira into the name field":            "abstained",
		"type Mira":                                "abstained",
		"type my address into Notes":               "no_text_source",
		"tick Meal, work out the fare, and submit": "abstained",
		"tick Meal if it is free":                  "abstained",
		"find me a cheap trip":                     "abstained",
		"submit the expense claim":                 "target_missing",
		"log in":                                   "no_text_source",
		"don't submit":                             "abstained",
		"click Book trip but don't submit":         "abstained",
		"勾选 Pets 并提交":                              "target_missing",
		"帮我订一张便宜的票":                                "target_missing",
	})
}

func TestTextsFromTheCaller(t *testing.T) {
	r := &run{page: travel(), texts: []*saccadev1.Text{{Value: "up, then left"}, {Name: "email", Value: "m@x.org"}}}
	r.want(t, "type up, then left into Notes and fill in the email", "fill notes=up, then left; fill mail=m@x.org; done")
}

func (r *run) want(t *testing.T, goal, transcript string) {
	t.Helper()
	if got := r.play(goal); got != transcript {
		t.Errorf("%s\n got: %s\nwant: %s\n%s", goal, got, transcript, r.detail)
	}
}

func TestStopsWhereARemarkAsksForMore(t *testing.T) {
	expect(t, travel, map[string]string{
		"I want a window seat, so type Ada into First name and click Book trip":               "abstained",
		"I want to fly business, so type Ada into First name":                                 "abstained",
		"I don't like the newsletter, so type Ada into First name and click Book trip":        "fill first=Ada; abstained",
		"I want a window seat, so tick Window and click Book trip":                            "tick window; click book; done",
		"set Class to Business instead of Economy, type Ada into First name, click Book trip": "select class=Business; fill first=Ada; click book; done",
		"Could you open Travel Guide?":                                                        "click guide; done",
	})
}

func TestAFormFilledInWithNoWordOfSendingIsNotDone(t *testing.T) {
	expect(t, form(box("meal", "Meal"), field("name", "Name"), sendButton("send", "Submit")), map[string]string{
		"tick Meal and type Ada into Name":                   "tick meal; fill name=Ada; abstained",
		"tick Meal and type Ada into Name, but don't submit": "tick meal; fill name=Ada; done",
		"type Ada into Name":                                 "fill name=Ada; done",
	})
}
