- check: policy
  fault: a grant gives every scope
  in: firstRule
  replace: includes
  with: true
  title: grants add up, and what is not granted is refused

- check: policy
  fault: client rules are ignored
  in: decideScope
  when: carried
  is: true
  title: client rules narrow grants, and never widen them

- check: policy
  fault: a name passes for an id
  in: isPerson
  replace: test
  with: $0 && $1 !== arguments[1].name
  title: an empty list of grants admits nobody, and a name that is another’s id gains nothing

- check: policy
  fault: a machine gets every scope
  in: decideForMachine
  when: listed includes
  is: true
  title: it gets no more than is listed, and nothing where it is not listed

- check: policy
  fault: a machine's token rides on a connection that shows other rules
  in: directConnector.repeat
  when: grantableScopes
  is: true
  title: a token is recorded if its connection still shows other rules, as before the pass has reached it

- check: exchange
  fault: any client may exchange a token
  in: servedBy
  when: client_id
  is: true
  title: only the configured pair, by the source’s own client, with a sound subject token

- check: exchange
  fault: any resource may be the target
  in: tokenExchange.targetOf
  replace: includes
  with: true
  title: an exchange reaches no resource that is not listed for it

- check: exchange
  fault: an exchange widens the scopes
  in: tokenExchange
  replace: scopesOf
  with: undefined
  title: "scopes never widen: not past the token, nor past the API’s own rules"

- check: exchange
  fault: an exchanged token outlives its subject
  in: tokenExchange
  replace: notAfter
  with: undefined
  title: "the server gets its own token for the API: same person, itself as the actor, no longer a life"

- check: exchange
  fault: an exchanged token outlives a revocation
  in: tokenExchange
  replace: parentId
  with: undefined
  title: a whole chain of exchanges ends when %s

- check: id-jag
  fault: an ID token passes for an ID-JAG
  in: verifySigned
  replace: typ
  with: undefined
  title: an assertion with %s is refused

- check: id-jag
  fault: an assertion may be for another server
  in: assertionVerifier
  when: canonicalResource
  is: false
  title: an assertion with %s is refused

- check: id-jag
  fault: an assertion may be another client's
  in: assertionVerifier
  when: client_id
  is: false
  title: an assertion with %s is refused

- check: id-jag
  fault: the assertion's scopes do not bind
  in: identityAssertion
  replace: scopesOf
  with: undefined
  title: the token is held to the assertion’s resource and scopes, and to policy

- check: id-jag
  fault: a public client may repeat an assertion
  in: identityAssertion.confirm
  returns: undefined
  title: a public client needs the grant in its document and uses an assertion once; a confidential one may repeat it

- check: server-api
  fault: a server speaks for every resource
  in: createCallers.resourceOf
  replace: findResource
  with: findResource(resources, $2)
  title: each credential speaks for its own resources, and no others

- check: server-api
  fault: any secret passes for a server's client
  in: createCallers.asClient
  replace: sameSecret
  with: true
  title: what is not a server’s credential is refused

- check: server-api
  fault: a client that is cut off is still heard
  in: createCallers.asClient
  when: cutOffAt
  is: false
  title: a client is refused once it is cut off, has a new secret or is removed
