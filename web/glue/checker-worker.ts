import init, { answer } from "toolvet-checker";
import { serveRequests } from "./serve-requests.ts";

serveRequests(init, answer);
