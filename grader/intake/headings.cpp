#include "grader/intake/headings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

/// Most of those in other languages are the words of Moodle's language packs. A word such as "Nom" or "Nome" is a Name:
/// the column beside it shows which part of the name it holds.
constexpr std::pair<Heading, std::string_view> heading_words[] = {
    {Heading::Name,
     "name|names|full name|student|students|student name|participant|participants|display name|team|이름|성명|학생|"
     "학생명|전체 이름|Vollständiger Name|Nom|Nom complet|Nombre|Nombre completo|Nome|Nome completo|Naam|Volledige "
     "naam|"
     "Nume complet|Полное имя|ФИО|Повна назва|Fullständigt namn|Namn|Tam adı|Ad Soyad|Πλήρες όνομα|Izen osoa|姓名|全名|"
     "氏名|名前|フルネーム|Estudiante|Alumno|Aluno|Étudiant"},
    {Heading::Given,
     "first name|first|given name|forename|Vorname|Prénom|Voornaam|Prenume|Имя|Ім'я|Förnamn|Adı|Izena|Vardas|名|"
     "Μικρό/Βαπτιστικό όνομα|الاسم الأول"},
    {Heading::Family,
     "last name|last|family name|surname|Nachname|Nom de famille|Apellido|Apellidos|Apelido|Apelidos|Sobrenome|Cognome|"
     "Cognoms|Achternaam|Nume de familie|Фамилия|Прізвище|Efternamn|Soyadı|Abizena|Pavardė|성|姓|Επίθετο|الاسم الأخير"},
    {Heading::Id,
     "id|id number|student id|student number|student no|user id|sis user id|sid|identifier|roster identifier|"
     "OrgDefinedId|Matrikelnummer|Matrikelnr|ID-Nummer|학번|ID 번호|식별자|学号|标识符|IDナンバ|学籍番号|Identificador|"
     "Identifiant|Identificativo|Identificatie|Identificator|Identifierare|Identifikatzailea|Identifikatorius|"
     "Идентификатор|Ідентифікатор|Tanımlayıcı|Αναγνωριστικό|المُعرَّف|Número de identificação|Número de ID|Número ID|"
     "Numéro d’identification|Numéro d'identification|Codice identificativo|Nummer (ID)|Număr ID|Индивидуальный номер|"
     "Індивідуальний номер|ID numarası|ID numeris|ID zenbakia"},
    {Heading::Login,
     "login|login id|sis login id|username|user|github username|github|handle|email|email address|mail|아이디|이메일|"
     "이메일 주소|사용자 아이디|E-Mail-Adresse|Anmeldename|Benutzername|Adresse de courriel|Nom d’utilisateur|"
     "Dirección de correo|Correo electrónico|Nombre de usuario|Endereço de email|Nome de utilizador|Indirizzo email|"
     "E-mailadres|Gebruikersnaam|Adreça electrònica|Adresa de e-mail|Адрес электронной почты|Логин|Електронна пошта|"
     "E-postadress|Användarnamn|E-posta adresi|Kullanıcı adı|电子邮件地址|邮箱|用户名|メールアドレス|ユーザ名"},
    {Heading::Group,
     "group|groups|group name|Gruppe|Gruppen|Groupe|Grupo|Gruppo|Groep|Grup|Grupp|Группа|Группы|Група|Ομάδα|그룹|小组|"
     "グループ"},
    {Heading::Status, "status|Statut|Estado|Estat|Stato|Статус|Durum|상태|状态|ステータス"},
    {Heading::Due, "due date"},
    {Heading::Submitted,
     "Last modified (submission)|Zuletzt geändert (Abgabe)|Dernière modification (travail remis)|"
     "Última modificación (entrega)|Última atualização (submissão)|Última modificação (envio)|Ultima modifica "
     "(consegna)|"
     "Laatst gewijzigd (inzending)|Darrera modificació (tramesa)|Ultima modificare (a răspunsului)|"
     "Последнее изменение (ответ)|Востаннє змінювалося (здача)|Senast modifierat (inlämning)|Son düzenleme (gönderim)|"
     "마지막 수정됨(제출)|上次修改（作业）|最終更新日時 (提出)"},
    {Heading::Grade,
     "grade|Bewertung|Note|Calificación|Cualificación|Qualificació|Avaliação|Nota|Notă|Valutazione|Cijfer|Оценка|"
     "Оцінка|"
     "Betyg|Not|Βαθμός|Kalifikazioa|Įvertinimas|الدرجة|성적|成绩|評点"},
    {Heading::MaxGrade,
     "maximum grade|Bestwertung|Note maximale|Calificación máxima|Cualificación máxima|Qualificació màxima|Nota máxima|"
     "Notă maximă|Valutazione massima|Maximaal cijfer|Максимальная оценка|Максимальна оцінка|Maxbetyg|Enyüksek not|"
     "Μέγιστος Βαθμός|Gehieneko kalifikazioa|Didžiausias įvertinimas|أعلى تقدير|최대 성적|最高分|最大評点"},
    {Heading::Scale, "scale"}};

constexpr std::string_view moodle_participant_words =
    "Participant|Participante|Partecipante|Teilnehmer/in|Deelnemer|Deltagare|Partaidea|Dalyvis|Katılımcı|Участник|"
    "Учасник|Συμμετέχων|المشارك|참가자|参与人|参加者";

/// "HW3 [Total Pts: 10 Score] |664617". A calculated column has "up to" before its number.
std::optional<GradeHeading> read_blackboard_heading(std::string_view text) {
    const std::size_t close = text.rfind("] |");
    const std::size_t open = text.rfind('[', close);
    if (close == std::string_view::npos || open == std::string_view::npos || !is_number(text.substr(close + 3)))
        return std::nullopt;
    const std::string_view inside = text.substr(open, close - open);
    const std::vector<std::string> words = split_words(inside.substr(inside.find(':') + 1));
    if (words.empty() || !is_digit(words[0][0])) return std::nullopt;
    return GradeHeading{std::string(trim(text.substr(0, open))), words[0]};
}

/// "HW3 Points Grade <Numeric MaxPoints:10 Weight:5>".
std::optional<GradeHeading> read_brightspace_heading(std::string_view text) {
    const std::string lower = to_lower(text);
    const std::size_t end = lower.rfind(" points grade");
    if (end == std::string::npos) return std::nullopt;
    constexpr std::string_view mark = "maxpoints:";
    const std::size_t at = lower.find(mark, end);
    const std::string_view rest = at == std::string::npos ? "" : trim(text.substr(at + mark.size()));
    return GradeHeading{std::string(text.substr(0, end)), std::string(rest.substr(0, rest.find_first_of(" >")))};
}

/// "HW3 (4711)" and "Assignment: HW3 (Real)".
std::optional<GradeHeading> read_bracketed_heading(std::string_view text) {
    const std::size_t open = text.rfind(" (");
    if (open == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
    const std::string_view title = text.substr(0, open);
    const std::string_view inside = text.substr(open + 2, text.size() - open - 3);
    if (is_number(inside)) return GradeHeading{std::string(title)};
    const std::size_t colon = title.find(": ");
    if (inside != "Real" || colon == std::string_view::npos) return std::nullopt;
    return GradeHeading{std::string(title.substr(colon + 2))};
}

}  // namespace

Heading heading_called(std::string_view text) {
    static const std::map<std::string, Heading> headings = [] {
        std::map<std::string, Heading> all;
        for (const auto& [heading, words] : heading_words) {
            for (const std::string_view word : split(words, '|')) all.emplace(name_key(word), heading);
        }
        return all;
    }();
    if (read_grade_heading(text)) return Heading::Other;
    auto found = headings.find(name_key(text));
    if (found == headings.end()) found = headings.find(name_key(text.substr(0, text.find('('))));
    return found == headings.end() ? Heading::Other : found->second;
}

std::optional<GradeHeading> read_grade_heading(std::string_view heading_text) {
    const std::string text = narrowed(heading_text);
    if (auto heading = read_blackboard_heading(text)) return heading;
    if (auto heading = read_brightspace_heading(text)) return heading;
    return read_bracketed_heading(text);
}

std::string_view moodle_participant_number(std::string_view identifier) {
    static const std::set<std::string> words = [] {
        std::set<std::string> all;
        for (const std::string_view word : split(moodle_participant_words, '|')) all.insert(name_key(word));
        return all;
    }();
    const std::size_t start = identifier.find_last_not_of("0123456789") + 1;
    return words.contains(name_key(identifier.substr(0, start))) ? identifier.substr(start) : "";
}

std::string narrowed(std::string_view text) {
    std::string result;
    for (std::string_view character; !text.empty(); text.remove_prefix(character.size())) {
        character = first_character(text);
        if (character.size() == 3 && character >= "！" && character <= "～") {
            result += static_cast<char>((character[1] & 3) * 64 + (character[2] & 63) + ' ');
        } else {
            result += character;
        }
    }
    return result;
}

std::string name_key(std::string_view name) {
    std::string key = fold_name(narrowed(name));
    std::erase_if(key, [](char c) { return (c & 0x80) == 0 && !is_digit(c) && (c < 'a' || c > 'z'); });
    return key;
}

std::string title_key(std::string_view title) {
    std::string key;
    bool parted = false;
    for (const char c : fold_name(narrowed(title))) {
        const bool counts = (c & 0x80) != 0 || is_digit(c) || is_letter(c);
        if (parted && is_digit(c) && !key.empty() && is_digit(key.back())) key += '.';
        if (counts) key += c;
        parted = !counts;
    }
    return key;
}

}  // namespace grader::intake
