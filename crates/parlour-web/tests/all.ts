// All the tests, in one browser.

import { after } from "node:test";
import { shutDown } from "./browser";
import "./main-paths";
import "./games";
import "./keeping";
import "./release";
import "./walk";

after(shutDown);
