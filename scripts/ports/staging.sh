# Defines the functions that lay out what the Windows and the portable downloads share. Source it after setup.sh.

staging_packages=(cmark-gfm fonts-inter fonts-dejavu-core)
version=$(sed -n 's/^project(broadscope VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
umask 022

# web_page MARKDOWN HTML: converts a page of the manual. Its links lead to the other pages and to the download's folders.
web_page() {
    printf '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>%s</title>\n<style>%s</style>\n' \
        "$(sed -n '1s/^# //p' "$1")" "$(cat "$root/scripts/ports/manual.css")" >"$2"
    cmark-gfm --extension table "$1" |
        sed -E 's/(href="[^":#]*)README\.md/\1index.md/g; s/(href="[^":#]*)\.md(["#])/\1.html\2/g
                s|href="\.\./resources/|href="../../|g; s|href="examples/|href="../../examples/|g
                s|<a href="\.\./core/[^"]*">([^<]*(<code>[^<]*</code>)?)</a>|\1|g' |
        # A heading gets the id that GitHub would give it, because the pages link to those.
        perl -pe 's{^<(h[1-4])>(.*)</h}{my ($h, $t) = ($1, $2); my $id = lc $t; $id =~ s/<.*?>|&\w+;|[^\w -]//g;
                  $id =~ tr/ /-/; "<$h id=\"$id\">$t</h"}e' >>"$2"
}

stage_manual() {
    local manual=$1 page
    mkdir -p "$manual"
    cp -r "$root/docs" "$manual"
    rm -r "$manual/docs/examples"
    web_page "$root/README.md" "$manual/index.html"
    web_page "$root/CHANGELOG.md" "$manual/CHANGELOG.html"
    find "$manual/docs" -name '*.md' | while read -r page; do
        web_page "$page" "${page%.md}.html"
        rm "$page"
    done
}

# stage_notice STAGE PACKAGE: adds the copyright notice of an installed Debian package.
stage_notice() {
    install -D -m 644 "/usr/share/doc/$2/copyright" "$1/licenses/$2.txt"
}

# stage BUILD STAGE: makes a fresh folder with the program, its demos, lessons, clients, manual and fonts.
stage() {
    local built=$1 stage=$2 package
    rm -rf "$stage" "$built/installed"
    cmake --install "$built" --prefix "$built/installed" --strip >/dev/null
    mkdir -p "$stage/fonts"
    cp -r "$built"/installed/bin/* "$built"/installed/share/broadscope/* "$stage"
    stage_manual "$stage/manual"
    find /usr/share/fonts -regextype egrep -regex \
        '.*/(Inter-(Regular|Italic|Medium|SemiBold|Bold)\.otf|DejaVuSans(Mono)?\.ttf)' -exec cp {} "$stage/fonts" \;
    for package in fonts-inter fonts-dejavu-core; do stage_notice "$stage" "$package"; done
    # Debian's notices refer to these.
    cp -rL /usr/share/common-licenses "$stage/licenses"
    cp "$root/scripts/ports/third-party.txt" "$stage/THIRD-PARTY.txt"
}
