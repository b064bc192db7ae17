// The fields whose value is told to nobody: passwords, cards' numbers, security codes and one-time codes.

import { nameOf } from "./name";
import { isPassword } from "./role";

const FILLED_AS = /\b(cc-number|cc-csc|one-time-code)\b/;
const CALLED =
  /(^|[^a-z])(cv[vc]2?|csc|t?otp|(credit|debit).?card(.?(number|no))?$|cc.?num(ber)?|(security|verification|one.?time|2fa|mfa|two.?factor|authenticat\w+|sms|recovery|backup|digit|log.?in|sign.?in).?(pass)?code|card.?(code|pin|verification)|code (we|from|sent)|pass(word|phrase|code)\W*$)([^a-z]|$)|^(pin|cid)$|cryptogramme|prüfziffer|код из|验证码|安全码|銀行卡号|银行卡号|信用卡号|確認コード|セキュリティコード|인증번호|prüfnummer|bestätigungscode|code de (sécurité|vérification)|código de (seguridad|verificación|segurança|verificação)/i;

/** A card's number starts with its issuer's digit, and ends in a check digit. */
function isCardNumber(value: string): boolean {
  const digits = value.length < 30 ? value.replace(/[ -]/g, "") : "";
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const weighed = [...digits].reverse().map((digit, i) => Number(digit) * (1 + (i % 2)));
  return weighed.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}

export function isSensitive(element: Element): boolean {
  if (isPassword(element)) return true;
  if (!(element instanceof HTMLInputElement) || !/^(text|tel|number)$/.test(element.type)) return false;
  if (FILLED_AS.test(element.autocomplete) || isCardNumber(element.value)) return true;
  if (/^(enter )?(the |your )?code\W*$/i.test(nameOf(element)) && element.inputMode === "numeric") return true;
  // A code that is typed a character to a box is named by its group, if at all.
  const group = element.maxLength === 1 ? element.parentElement?.closest("fieldset, [role=group]") : null;
  const names = [nameOf(element), element.name, element.id, element.placeholder, group ? nameOf(group) : ""];
  return names.some((name) => CALLED.test(name.replace(/([a-z])([A-Z])/g, "$1 $2")));
}
