# Reads the names of C++ files, and prints lines of those that can be compiled as one: files of one folder, with no
# top-level name in common. It only guesses at the names: if two still clash in a batch, rename one.
function read_names(file,    line) {
    delete names
    while ((getline line <file) > 0) {
        if (line !~ /^[A-Za-z[]/ || line ~ /^(namespace|template|public|private|static_assert|[A-Z_]+\()/) continue
        sub(/ *([(={;]| : ).*/, "", line)
        sub(/( final|\[.*\])$/, "", line)
        sub(/.*[ *&]/, "", line)
        names[line]
    }
    close(file)
}

function fits(batch,    name) {
    for (name in names) if ((batch, name) in taken) return 0
    return size[batch] < 8
}

NF {
    folder = $0
    sub(/[^\/]*$/, "", folder)
    read_names($0)
    for (i = 0; !fits(folder i); i++);
    for (name in names) taken[folder i, name]
    files[folder i] = files[folder i] (size[folder i]++ ? " " : "") $0
}

END { for (batch in files) print files[batch] }
