import { growthSuite } from './growth-suite.ts'

growthSuite(1_000_000)
