// Just enough of the Postgres and Redis wire protocols to tell a notification from a reply.

const postgres = {
  subscribes: /\blisten\s/i,
  endOf: (bytes, at) => (at + 5 <= bytes.length ? at + 1 + bytes.readUInt32BE(at + 1) : Infinity),
  isNotification: (message) => message.toString('latin1', 0, 1) === 'A',
}

const redis = {
  subscribes: /\r\n[ps]?subscribe\r\n/i,
  endOf(bytes, at) {
    const lineEnd = at < bytes.length ? bytes.indexOf('\r\n', at) : -1
    if (lineEnd < 0) return Infinity
    const type = String.fromCharCode(bytes[at])
    const size = Number(bytes.toString('latin1', at + 1, lineEnd))
    let end = lineEnd + 2
    if ('$=!'.includes(type) && size >= 0) return end + size + 2
    const members = '*>~'.includes(type) ? size : type === '%' ? size * 2 : 0
    for (let index = 0; index < members; index++) end = redis.endOf(bytes, end)
    return end
  },
  isNotification: (message) => /^[*>]\d\r\n\$\d\r\n[ps]?message\r\n/.test(message.toString('latin1', 0, 24)),
}

/** If `request` subscribes, returns a function that splits what the server sends next into whole messages. */
export function splitterFor(scheme, request) {
  const protocol = { 'postgres:': postgres, 'postgresql:': postgres, 'redis:': redis }[scheme]
  if (!protocol?.subscribes.test(request.toString('latin1', 0, 512))) return undefined
  let rest = Buffer.alloc(0)
  return (chunk) => {
    rest = Buffer.concat([rest, chunk])
    const messages = []
    for (let end = protocol.endOf(rest, 0); end <= rest.length; end = protocol.endOf(rest, 0)) {
      const bytes = rest.subarray(0, end)
      messages.push({ bytes, isNotification: protocol.isNotification(bytes) })
      rest = rest.subarray(end)
    }
    return messages
  }
}
