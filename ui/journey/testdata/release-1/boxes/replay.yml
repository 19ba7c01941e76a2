version: 1
app:
  url: http://127.0.0.1:8081
  stgurl: http://127.0.0.1:8082
