function o(e,n=document){let t=n.querySelector(e);if(!t)throw new Error(`The page has no ${e}`);return t}export{o as a};
