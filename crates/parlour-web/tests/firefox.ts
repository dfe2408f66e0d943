// The tests that a second browser runs too.

import { after } from "node:test";
import { shutDown } from "./browser";
import "./main-paths";

after(shutDown);
