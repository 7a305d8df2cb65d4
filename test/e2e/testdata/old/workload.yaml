# What the old cluster's users have stored.
apiVersion: v1
kind: ConfigMap
metadata: {name: shop, namespace: default}
data: {opened: before the move}
---
apiVersion: v1
kind: Secret
metadata: {name: shop, namespace: default}
stringData: {password: EXAMPLEshopPASSWORD}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop, namespace: default}
---
apiVersion: v1
kind: Service
metadata: {name: shop, namespace: default}
spec:
  type: LoadBalancer
  selector: {app: shop}
  ports: [{port: 443}]
