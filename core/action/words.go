package action

import (
	"strings"
	"unicode"

	"pagepair/core/lazy"
)

// A verb's force is how surely it means an action. Each outweighs the one before.
type force int

const (
	noVerb force = iota
	// nounlike verbs name things too: /archive/2024 is a page, and /posts/5/archive an action.
	nounlike
	// opening verbs lead to a form, unless they are given something to act on.
	opening
	// plain verbs act when they are given something to act on.
	plain
	// strong verbs act even when they stand alone.
	strong
)

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var verbs = [...]set{
	nounlike: setOf(`archive block bookmark buy claim close complete copy favorite favourite finish flag import install join lock
		merge pay pin rate refresh run set spam star start stop subscribe trash update upgrade watch`),
	opening: setOf(`add create new insert hinzufügen hinzufuegen ajouter añadir agregar toevoegen aggiungi adicionar добавить`),
	plain: setOf(`accept apply assign confirm decrement drop execute follow generate hide increment invite leave like mark move optimize
		pause promote publish redeem reopen reorder repair resolve resume retry save send submit switch sync trigger verify vote
		speichern bestätigen bestaetigen enregistrer confirmer guardar confirmar opslaan bevestigen salva conferma сохранить`),
	strong: setOf(`activate approve ban cancel clear clone deactivate decline del delete demote deny destroy disable disapprove discard
		disconnect dismiss downvote duplicate empty enable erase expire flush impersonate kill optout prune purge reboot rebuild refund
		regenerate reindex reject remove resend reset restart restore revert revoke rm rollback shutdown suspend terminate toggle truncate
		unapprove unarchive unassign unban unblock undelete unfavorite unflag unfollow unhide uninstall unlike unlink unlock unmark unmute unpin unpublish
		unspam unstar unsub unsubscribe untrash unwatch upvote wipe
		löschen loeschen entfernen leeren stornieren abbestellen deaktivieren aktivieren supprimer effacer retirer vider annuler
		désactiver desactiver désabonner desabonner eliminar borrar quitar vaciar cancelar desactivar verwijderen verwijder wissen
		annuleren elimina cancella rimuovi excluir apagar remover usuń usun radera slet slett poista smazat удалить очистить отменить
		削除 删除 刪除 삭제`),
}

func forceOf(word string) force {
	for f := strong; f > noVerb; f-- {
		if verbs[f][word] {
			return f
		}
	}
	return noVerb
}

var (
	// showing words say that an address only shows something.
	showing = setOf(`admin backlink browse compare detail details diff display edit find form get help history home index info list
		login lostpassword media overview preview print profile recent register results revisions search settings show source view`)
	// states are what a record can be put into. They count only beside its id, as in /tasks/5/done.
	states = setOf(`ack acknowledge assume become bump charge deploy done down feature fork fulfil fulfill grant kick login make mute paid process
		read renew rerun seen ship skip snooze undo undone unread up void`)
	// objects are what a verb is run together with, as in deletepost.php.
	objects = setOf(`account all cache cart comment entry file image item lang language link message order page photo post product read
		record row session tag task theme tocart topic user`)
	// Names of commands leave out the small words that titles have.
	proseWords = setOf(`a an and are can for how i in is it of on or should the what when why with without you your`)

	adminFolders  = setOf(`admin administration administrator adm backend backoffice manage management`)
	manualFolders = setOf(`doc docs documentation faq faqs guide guides help hilfe aide ayuda howto kb learn manual reference tutorial tutorials`)
	storyFolders  = setOf(`article articles blog news support wiki`)
)

var hump = lazy.Compile(`(\p{Ll})(\p{Lu})`)

// wordsOf splits at punctuation and capitals, and takes a verb from the object that it is run together with.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(hump.ReplaceAllString(text, "$1 $2")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) != 1 || forceOf(words[0]) != noVerb {
		return words
	}
	for i := 2; i < min(len(words[0]), 16); i++ {
		first, rest := words[0][:i], words[0][i:]
		if (forceOf(first) != noVerb || showing[first]) && objects[strings.TrimSuffix(rest, "s")] || objects[first] && forceOf(rest) == strong {
			return []string{first, rest}
		}
	}
	return words
}

// verbIn is the stronger of the first and the last word.
func verbIn(words []string) (string, force) {
	if len(words) == 0 {
		return "", noVerb
	}
	first, last := words[0], words[len(words)-1]
	if forceOf(last) > forceOf(first) {
		return last, forceOf(last)
	}
	return first, forceOf(first)
}

// isProse tells a title, such as how-to-delete-a-post, from a command.
func isProse(words []string) bool {
	for _, word := range words {
		if proseWords[word] && len(words) > 2 {
			return true
		}
	}
	return len(words) > 4
}

// SignOutWords is a regular expression that Go and JavaScript read alike. In an address
// they end a path segment or parameter, so that "/user-logout.php" signs out and "/blog-outline" does not.
const SignOutWords = `(log|sign)[-_ ]?(me[-_ ])?(out|off)|abmeld(en|ung)|ausloggen|d[eé]conne(xion|cter)|cerrar[-_ ]?sesi[oó]n|uitloggen|afmelden|wyloguj|logga[-_ ]?ut|disconnetti`

var (
	signOutAddress = lazy.Compile(`(?i)(^|[^a-z]|do|user|customer)(` + SignOutWords + `)($|[/?&=#.;]|[-_](all|now|user|everywhere)\b)`)
	signOutLabel   = lazy.Compile(`(?i)\b(` + SignOutWords + `)\b|^(salir|sair|esci|выйти|выход|ログアウト|退出|登出|退出登录|로그아웃)$`)
)
