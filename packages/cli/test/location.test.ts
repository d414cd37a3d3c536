import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { explain } from '../dist/failure.js'
import { locate } from '../dist/stores/location.js'

test.each(['/hunter2', '12/hunter2==', 'a@b/hunter2', 'a@b?hunter2', '12?hunter2==', '#hunter2', '1/a=b#hunter2'])(
  'the password %s, which a URL would misread, is refused and not repeated',
  (password) => {
    expect(() => locate(`postgres://app:${password}@127.0.0.1/db`)).toThrow(
      /^The store's URL is malformed(?!.*hunter2)/,
    )
  },
)

test.each([
  ['postgres://app:a@b@127.0.0.1:1/db', 'postgres://127.0.0.1:1/db'],
  ['postgres://127.0.0.1:1/db?user=ann@example.com', 'postgres://127.0.0.1:1/db'],
  ['s3://bucket/ann@example.com', 's3://bucket/ann@example.com'],
])('the @ in %s is taken as it is', (address, label) => {
  expect(locate(address).label).toBe(label)
})

test('a path may start at the home folder', () => {
  expect(locate('file:~/chats').directory).toBe(join(homedir(), 'chats'))
})

test('a bad escape in an S3 prefix is explained', () => {
  expect(() => locate('s3://bucket/100%')).toThrow('%25')
})

test.each(['postgres://host:5432/db', 'redis://host:6379', 'redis://[::1]:6379', 's3://bucket'])(
  'a message about %s keeps its words up to a later @',
  (label) => {
    const message = `${label}: Import migrate from '@journal/postgres'.`
    expect(explain(new Error(message)).message).toBe(message)
  },
)

test.each(['hunter2', '12/hunter2', 'a hunter2', 'a@hunter2'])(
  'the password %s is taken out of a message',
  (password) => {
    expect(explain(new Error(`Cannot read redis://app:${password}@host`)).message).toBe(
      'Cannot read redis://app:***@host',
    )
  },
)
