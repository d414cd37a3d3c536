import { assertLocksHold } from '@journal/core/store'
import { expect, test } from 'vitest'

const MOUNTS = `20 1 0:40 / / rw - overlay overlay rw
21 20 0:44 /me /my\\040app rw,nosuid shared:1 - fakeowner /run/host_mark/Users rw,fakeowner
22 21 254:1 /volumes/data /my\\040app/volume rw - ext4 /dev/vda1 rw
23 20 0:50 / /local rw - nfs host:/a rw,vers=3,nolock,local_lock=all
24 20 0:51 / /shared rw - nfs4 host:/b rw,vers=4.1,local_lock=none
`

test.each([
  ['/my app', 'named volume'],
  ['/my app/chats', 'named volume'],
  ['/local/chats', 'local disk'],
])('%s is refused, with the advice to use a %s', (path, advice) => {
  const refusal = { code: 'UNSAFE_STORE', message: expect.stringContaining(advice) }
  expect(() => assertLocksHold(path, MOUNTS)).toThrow(expect.objectContaining(refusal))
})

test.each(['/chats', '/my apple', '/my app/volume/chats', '/shared/chats'])('%s is accepted', (path) => {
  expect(() => assertLocksHold(path, MOUNTS)).not.toThrow()
})
