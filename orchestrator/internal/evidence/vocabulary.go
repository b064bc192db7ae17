package evidence

import (
	"regexp"

	"github.com/saccade-run/saccade/services/lazy"
)

// pattern ignores case.
func pattern(expression string) func() *regexp.Regexp { return lazy.Regexp(`(?i)` + expression) }

// whole matches words that are no part of longer ones, in any script with spaces.
func whole(words string) string { return `(?:^|\PL)(?:` + words + `)(?:\PL|$)` }

const (
	cannot = `could ?n[o'’]t|can ?not|can['’]t|unable to|failed to|did ?n[o'’]t (?:save|work|go through|send|succeed)|(?:was|were|has|have) ?n[o'’]t (?:been )?(?:able|saved|sent|applied|updated|created|deleted|submitted|accepted)`
	// apologies are sure signs wherever they stand in a message.
	apologies = cannot + `|went wrong|try again|not (?:saved|sent|applied|updated|created|deleted|submitted|accepted|allowed|permitted|authori[sz]ed)|` +
		`(?:error|problem) (?:has )?occurred|there was (?:an?|some) (?:error|problem|issue)|access denied|permission denied|(?:do not|don['’]t) have (?:the )?permission|(?:has|have|is) expired|session expired|timed out|` +
		`(?:quota|limit) (?:exceeded|reached)|too many requests|you are offline|(?:modified|changed|edited|locked) by (?:another|someone)|someone else (?:has )?(?:edited|changed|modified)|` +
		`fehlgeschlagen|fehler aufgetreten|konnten? nicht|nicht gespeichert|schiefgelaufen|impossible de|impossible d['’]\pL+|không thể|a échoué|erreur est survenue|erreur s['’]est produite|n['’]a pas pu|` +
		`no se (?:ha )?(?:pudo|pudieron|podido|puede)|algo salió mal|ha ocurrido un error|não foi possível|algo deu errado|ocorreu um erro|impossibil[ei]|non riuscit[oa]|` +
		`mislukt|kon niet|misslyckades|kunde inte|nie udało się|не удалось|произошла ошибка|не вдалося|başarısız|gagal`
	unspacedApologies = `失败|失敗|出错|无法|無法|未能|未保存|抱歉|请重试|稍后再试|できません|申し訳|エラーが発生|실패|수 없습니다|오류가 발생|فشل|تعذر`
	sorry             = `sorry|oops|whoops|unfortunately|uh.oh|leider|désolé|lo sentimos|desculpe|spiacenti|извините|к сожалению`
	failedThing       = `^(?:\S+ ){1,4}(?:failed|declined|denied|rejected|unsuccessful)[.!]?(?:$|:| \()`
	errorNouns        = `error|fehler|erreur|erro|errore|fout|błąd|ошибка|помилка|hata`
	failures          = errorNouns + `|errors|fail(?:s|ed|ure)?|invalid|incorrect|wrong|denied|declined|rejected|refused|forbidden|unauthori[sz]ed|unsuccessful|unavailable|` +
		`is required|are required|already (?:exists|taken|in use|been taken)|too many|out of stock|sold out|insufficient|ungültig|invalide|inválid[oa]|non valid[oa]|неверн\pL+`
)

// What a page may say.
var (
	// complaint is bad news in something that the page marks as a message.
	complaint = pattern(whole(apologies+`|`+sorry+`|`+failures) + `|` + unspacedApologies + `|错误|錯誤|无效|不正确|不能|必填|エラー|오류`)
	// apology is bad news even in a plain line of text.
	apology = pattern(whole(apologies) + `|` + unspacedApologies + `|^\PL*(?:(?:` + sorry + `|invalid|incorrect)(?:\PL|$)|(?:` + errorNouns + `|错误|エラー)(?: \d+)?\s*(?:[:：!.-]|$)|error \w+ing\b)|` +
		failedThing + `|(?:server|network|connection|unexpected|internal) error`)
	// validation is bad news only after a form has been sent, and stays.
	validation = pattern(whole(`please (?:enter|select|choose|provide|correct|fill)|(?:is|are) required|must (?:be|have|contain|not)|already (?:exists|taken|in use|been taken)|`+
		`is (?:not valid|invalid|too (?:short|long))|pflichtfeld|obligatoire|obligatorio|obrigatório`) + `|必填|不能为空|请输入正确`)
	// namesFailure is also how a list tells of a job.
	namesFailure = pattern(failedThing)
	// refusal is weaker, and counts in what the page marks as an error.
	refusal = pattern(whole(`not|no|but|must|required|expired|\w+n['’]t`) + `|不|未|没有|必须`)
	// harmless holds a word of bad news, and is none.
	harmless = pattern(`\b(?:no|0|zero|without|without any) (?:errors?|failures?|failed|problems?)\b|\b(?:errors?|failures?|failed): 0\b|` +
		`(?:can ?not|can['’]t) be (?:undone|reversed|changed later|recovered|restored)|can['’]t wait|sorry for the (?:wait|delay)|^do not\b|\bif [^.]*|无法(?:撤销|恢复)|元に戻せません`)
	foundNothing = pattern(`^no (?:\S+ ){0,3}(?:found|results?|match\w*|data|entries|records)\b|(?:could ?n[o'’]t|did ?n[o'’]t) (?:find|match) any`)
	goodNews     = pattern(whole(`saved|updated|success\w*|sent|created|changed|added|thank you|thanks|gespeichert|enregistré\pL*|guardad[oa]s?|salv[oa]|сохранен\pL*`) + `|成功|已保存|しました`)
	// errorHeading is all that the heading of an error page says, also of one that came with the status 200.
	errorHeading = pattern(`^\PL*(?:error )?(?:[45]\d\d\b\PL*)?(?:(?:page )?not found|access denied|permission denied|forbidden|unauthori[sz]ed|internal server error|server error|application error|` +
		`service (?:temporarily )?unavailable|bad gateway|(?:down for|under) maintenance|(?:oops\PL+)?something went wrong|an error (?:has )?occurred|error|页面不存在|出错了)\PL*$`)

	asksAgain = pattern(whole(`are you sure|do you (?:really )?want|really|cannot be undone|can['’]t be undone|please confirm|sind sie sicher|wirklich|êtes-vous sûr|voulez-vous|seguro|tem certeza|sei sicuro|вы уверены`) + `|确定要|确认要|是否|よろしいですか|하시겠습니까`)
	consent   = pattern(`cookie|newsletter`)
	saving    = pattern(`(?:(?:^|\PL)(?:saving|submitting|sending|updating|wird gespeichert|enregistrement|guardando|salvando)|保存中|正在保存|提交中) ?(?:…|\.\.\.)`)
	draft     = pattern(`draft|草稿`)
)

// What a control may be called.
var (
	agrees   = pattern(`^\PL*(?:` + whole(`yes|ok|okay|confirm|continue|proceed|overwrite|replace|ja|oui|sí|sim|да|bestätigen|confirmer|confirmar|aceptar`) + `|确定|确认|是|はい|확인)`)
	declines = pattern(`^\PL*(?:` + whole(`cancel|no|keep|not now|never mind|go back|discard|abbrechen|nein|annuler|non|cancelar|annulla|отмена|нет`) + `|取消|否|キャンセル|いいえ|취소)`)
	commits  = pattern(`^\PL*(?:` + whole(`save|apply|update|submit|send|post|publish|speichern|übernehmen|senden|absenden|enregistrer|appliquer|envoyer|guardar|aplicar|enviar|salvar|salva|invia|opslaan|zapisz|сохранить|применить|отправить|kaydet`) + `)|speichern$|保存|储存|儲存|应用$|提交|发送|送信|適用|저장`)
	// mayQuery is also on the button of a search or a filter.
	mayQuery = pattern(`^\PL*(?:apply|submit|update|übernehmen|appliquer|aplicar|применить|应用|提交|適用)`)
	// concludes commits what is in a dialog, and may mean anything elsewhere.
	concludes = pattern(`^(?:ok|done|confirm|create|add|rename|确定|确认|完成)(?:\PL|$)`)

	// fetchesMore brings content, and goesBack leaves a form as it is.
	fetchesMore = pattern(`^\PL*(?:load|show|view|see|more|next|previous|older|newer|refresh|reload|expand)\b`)
	goesBack    = pattern(`^\PL*(?:` + whole(`back|close|zurück|schließen|retour|fermer|volver|cerrar|voltar|назад`) + `|返回|关闭|戻る)`)

	passwordChanged = pattern(`password.{0,20} (?:changed|updated|reset)\b`)
	login           = pattern(whole(`(?:log|sign)[ -]?(?:in|on)|anmelden|anmeldung|einloggen|se connecter|connexion|iniciar sesión|entrar|accedi|inloggen|zaloguj|войти|вход`) + `|登录|登入|ログイン|サインイン|로그인`)
	// leavesAccount rightly leads to a login.
	leavesAccount = pattern(whole(`(?:log|sign)[ -]?(?:out|off|up)|register|create (?:an? |my )?account|(?:reset|change|set|update) (?:my |your |new )?password|abmelden|déconnexion|se déconnecter|cerrar sesión|sair|esci|выйти`) + `|退出|登出|注销|注册|ログアウト|로그아웃`)
)
