# shellcheck shell=bash
# Completes affect and affectd from their own --help, so it knows whatever they do.

_affect() {
    local program=${1/#\~/$HOME} typed=$2 previous=$3 help verbs verb='' word words=''
    help=$("$program" --help 2>/dev/null) || return
    verbs=$(sed -n '/^Verbs:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$help")
    for ((word = 1; word < COMP_CWORD; word++)); do
        if [[ ${COMP_WORDS[word]} == --* && $help == *$'\n  '"${COMP_WORDS[word]} "[!\ ]* ]]; then
            [[ ${COMP_WORDS[word + 1]} == = ]] && word=$((word + 1)) # Bash splits --world=inn.
            word=$((word + 1)) # The option's value.
        elif [[ $verbs && ! $verb ]] && grep -qxF -- "${COMP_WORDS[word]}" <<<"$verbs"; then
            verb=${COMP_WORDS[word]}
            help=$("$program" "$verb" --help)
        fi
    done
    if ((word > COMP_CWORD)); then
        : # A value: bash offers files.
    elif [[ $typed == -* || ! $verbs ]]; then
        words=$(sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help")
    elif [[ ! $verb ]]; then
        words=$verbs
    elif [[ $previous == "$verb" ]]; then
        words=$(sed -n "s/^\(Usage:\| \{6\}\) affect $verb \([a-z]\+\)\( .*\)\?$/\2/p" <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _affect affect affectd
