# Turns --help into roff. With `verb` set, it writes within that verb's section.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

function heading(title) {
    print verb ? ".SS " title : ".SH " toupper(title)
}

# The first `width` characters are the term.
function entry(width, term) {
    term = substr($0, 3, width - 2)
    $0 = substr($0, width + 1)
    sub(/^ +/, "")
    print ".TP\n.B " escaped(term) "\n" escaped($0)
}

NR == 1 && !/^Usage: / {
    if (verb)
        print escaped(toupper(substr($3, 1, 1)) substr($0, index($0, ": ") + 3))
    next
}
/^$/ { after_usage = block == "Usage"; block = ""; fresh = 1; next }
/^Usage: / { heading("Synopsis"); block = "Usage"; fresh = 0; $0 = substr($0, 8) }
/^[A-Z][a-z, ]*:$/ { heading(block = substr($0, 1, length($0) - 1)); fresh = 0; next }
match($0, /^  --[a-z0-9-]+( [^ ]+)?/) { entry(RLENGTH); fresh = 0; next }
block == "Verbs" && match($0, /^  [a-z-]+/) { entry(RLENGTH); next }
fresh && after_usage { heading("Description"); fresh = 0 }
fresh { print ".PP"; fresh = 0 }
block == "Usage" || block == "Example" { sub(/^ +/, ""); print escaped($0) "\n.br"; next }
{ print escaped($0) }
