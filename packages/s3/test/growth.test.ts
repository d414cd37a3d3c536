import { growthSuite } from './growth-suite.ts'

growthSuite(50_000)
