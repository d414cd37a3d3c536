import { config } from 'zod'

// Otherwise the schemas try to compile code, which the page's policy forbids.
config({ jitless: true })
