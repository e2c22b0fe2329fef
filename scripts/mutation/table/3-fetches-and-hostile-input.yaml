- check: SC-22
  fault: special-use addresses are dialled
  in: guardedFetch
  replace: isPublicAddress
  with: true
  title: a name at %s is refused before any connection opens

- check: SC-22
  fault: only a name's first address is checked
  in: guardedFetch
  replace: addressesOf
  with: "$0.then((all) => Object.assign(all, { find: (test) => all.slice(0, 1).find(test) }))"
  title: one private answer among %s and %s refuses them all, and only the log names it

- check: SC-23
  fault: the name is dialled, not the checked address
  in: guardedFetch.connect
  replace: hostname
  with: arguments[0].hostname
  title: the addresses that were checked are the ones dialled, under the name’s certificate

- check: SC-23
  fault: redirects are followed
  in: cappedFetch
  replace: redirect
  with: "'follow'"
  title: a document that %s is not used

- check: SC-23
  fault: a document may have any size
  in: cappedFetch
  when: maxBytes
  is: false
  title: a document that %s is not used

- check: SC-23
  fault: a fetch may take a minute
  in: download
  replace: timeoutMs
  with: 60000
  title: a document that %s is not used

- check: SC-24
  fault: a form may have any size
  in: readBody
  replace: limit
  with: undefined
  title: "%s gets an error page that cannot be framed, and nothing stored changes"

- check: SC-24
  fault: a malformed forwarded address is parsed
  in: parseAddress
  replace: isValid
  with: true
  title: the raw request %s (%#) is answered at once

- check: SC-25
  fault: pages hold clients' text as markup
  in: render
  replace: toString
  with: $0.replaceAll('&lt;', '<').replaceAll('&gt;', '>')
  title: a client’s name stays text, and cannot reorder the words around it

- check: SC-25
  fault: text can leave a challenge's attribute
  in: formatChallenge
  replace: replaceAll
  with: $0.replaceAll('?', '"')
  title: no text can leave its attribute, and allowed text comes back exactly

- check: SC-26
  fault: other origins may send cookies
  in: corsForPrograms
  replace: cors
  with: (ctx, next) => (ctx.set('Access-Control-Allow-Credentials', 'true'), $0(ctx, next))
  title: may call %s, without credentials

- check: SC-26
  fault: other origins may read the pages
  in: corsForPrograms
  replace: isForPrograms
  with: true
  title: no other origin may read %s, whatever client it names
