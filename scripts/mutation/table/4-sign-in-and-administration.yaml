- check: SC-27
  fault: one client's consent serves another
  in: keyOf
  replace: client_id
  with: "'any'"
  title: a remembered consent serves no other client, even one with the same name and callback

- check: SC-27
  fault: the CSRF token is not checked
  in: createForms.posted
  replace: readText
  with: $0 ?? Buffer.from($1?.split('.')[0] ?? '', 'base64url').toString()
  title: every change refuses a missing CSRF token, another browser’s, and another origin

- check: SC-27
  fault: a form may come from any origin
  in: createForms.posted
  replace: origin
  with: undefined
  title: from the origin %s

- check: SC-27
  fault: a browser may open another's request
  in: createAuthorizations.pending
  when: uid
  is: false
  title: a request's cookie opens no other request's page

- check: SC-28
  fault: a write does not look at the session again
  in: createSignedInPages.checkAgain
  returns: undefined
  title: if the session ends after it was looked up, and before the write

- check: SC-28
  fault: the earlier session outlives a sign-in
  in: createBrowserSessions.start
  replace: endPresent
  with: undefined
  title: each sign-in gets a new session id, and the one before stops working

- check: SC-29
  fault: an unknown name costs no hash
  in: verifyPassword
  replace: hash
  with: Promise.resolve()
  title: an unknown name costs the same hash as a wrong password

- check: SC-30
  fault: each spelling of a name has its own allowance
  in: createGuessThrottle
  replace: nameKey
  with: $1
  title: ten parallel guesses are checked for %s

- check: SC-30
  fault: codes are counted apart from passwords
  in: createGuessThrottle.bucketsOf
  replace: networkOf
  with: $0 + arguments[1]
  title: wrong codes and wrong passwords spend one allowance

- check: SC-31
  fault: a trailing dot makes another host
  in: canonicalHost
  returns: new URL($1).hostname
  title: "%j refuses a client at %s without a fetch"

- check: SC-32
  fault: another provider's subject finds an account
  in: createAccounts.findBySubject
  returns: "db.find('accounts', { subject: arguments[0].subject }).then((row) => row && toAccount(row))"
  title: a matching address, name or subject never leads to another account

- check: SC-33
  fault: a link works again and again
  in: createLinks
  replace: delete
  with: undefined
  title: an invitation survives previews, works once, and its token is neither stored, logged nor passed on

- check: SC-33
  fault: a passkey need not verify its user
  in: rules
  replace: requireUserVerification
  with: false
  title: a sign-in with %s is refused

- check: SC-33
  fault: a passkey's signature is not checked
  in: checkAssertion
  when: verified
  is: true
  title: a sign-in with %s is refused

- check: SC-34
  fault: an old sign-in may change credentials
  in: NEEDS
  replace: fresh
  with: false
  title: every change of a credential needs a sign-in from the last ten minutes, which no change prolongs

- check: SC-34
  fault: the password alone makes a session
  in: createBrowserSessions.find
  replace: find
  with: "$0.then((session) => session && { ...session, awaits: undefined })"
  title: the password alone opens nothing, and the step after it lasts ten minutes

- check: SC-35
  fault: setup links outlive the first administrator
  in: createAccounts.insert
  replace: endSetup
  with: undefined
  title: of racing setups, by one link or several, one creates an administrator

- check: SC-36
  fault: anyone signed in may use the console
  in: requireAdministrator
  returns: undefined
  title: every route refuses a non-administrator, even with a good CSRF token and in other letter case

- check: SC-36
  fault: a person may revoke another's connections
  in: createOwnConnections.revoke
  replace: account_id
  with: undefined
  title: nobody, not even an administrator, reaches another person’s things from here

- check: SC-36
  fault: a person sees everyone's calls
  in: createTimeline.callsOf
  replace: subject
  with: undefined
  title: a person sees their own agents’ calls and nobody else’s

- check: SC-37
  fault: secrets come from Math.random
  in: randomToken
  replace: randomBytes
  with: "Buffer.from(Array.from({ length: $1 }, () => Math.random() * 256))"
  title: "%s is the platform’s random bytes, with none dropped or folded"

- check: SC-38
  fault: loopback has no rate limit
  in: limitAuthorizations
  replace: take
  with: $1.startsWith('127.') || $0
  title: loopback is limited like any other address

- check: SC-38
  fault: loopback may guess passwords freely
  in: createGuessThrottle.attempt
  when: rate_limits
  is: false
  title: guesses at a password from loopback are counted too
