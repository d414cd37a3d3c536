import { useRedis } from '@journal/testkit'
import { afterAll } from 'vitest'
import { testConformance } from './support.js'

const server = await useRedis()
afterAll(() => server.stop())

testConformance(() => server.url)
