function o(e,t=document){let n=t.querySelector(e);if(!n)throw new Error(`The page has no ${e}`);return n}export{o as a};
